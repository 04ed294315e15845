"""The figures of the report, as SVG and PNG."""
