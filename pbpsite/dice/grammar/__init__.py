"""The parts of the notation's parser."""
