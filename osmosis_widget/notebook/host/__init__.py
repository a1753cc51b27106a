"""Everything that depends on a notebook host, or on the private API of a widget library."""
