"""From a recipe or a protocol, as people paste it, to its process graph."""
