"""The Hit lab: one hit and its odds, on a page whose address holds the whole question."""
