"""Where the first release had the pages that are now in `tabletwin.games.pages`."""

from tabletwin.games.pages import flowchart_page, legend, rules_page

__all__ = ["flowchart_page", "legend", "rules_page"]
