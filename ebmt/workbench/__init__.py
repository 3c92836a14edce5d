"""Tools for looking into a base and correcting it."""
