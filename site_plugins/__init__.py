"""Build steps for the site: thin MkDocs hooks over plain functions."""
