"""What a fighter brings into a battle: a legal sheet, a name, a side, and what an earlier battle left."""
