"""`panel serve app` runs this once for each visitor."""

from outofsample.shell.page import visitor_page

visitor_page().servable(title="Out of Sample")
