import os

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

from tabletwin.hosting import crowding, static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletwin.settings")
pages = get_asgi_application()
static_files.collect()

from chronicles.screen.routing import sockets  # noqa: E402 (it needs the apps loaded)

application = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(
            crowding.a_few_at_a_time(pages),
            # No other site loads these files, and the header would go out with each of a hundred.
            allow_all_origins=False,
            root=settings.STATIC_ROOT,
            prefix=settings.STATIC_URL,
            immutable_file_test=r"\.[0-9a-f]{12}\.",
        ),
        "websocket": sockets(),
    }
)
