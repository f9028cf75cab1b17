"""Character sheets, approvals, levelling and the catalog."""
