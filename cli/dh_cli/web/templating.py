"""The templates of the live screens and the pads, which build on those of the pages."""

from dh_cli.pages.templating import Templates
from dh_events.language.spelling import typed

TEMPLATES = Templates("dh_cli.web", "dh_cli.pages")
TEMPLATES.environment.filters["typed"] = typed
