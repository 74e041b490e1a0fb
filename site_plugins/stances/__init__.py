"""Pictures and catalogs for the stance system's pages."""
