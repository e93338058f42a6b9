"""Making maps: edits, random maps, and checks."""
