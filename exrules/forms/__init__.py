"""From a typed signature to controls, flags and links; from results to HTML, text and JSON."""
