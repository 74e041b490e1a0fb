"""A fight under Exalted Redux, in rounds."""
