"""Settings for the database, the channel layer and the cache."""

from pathlib import Path
from typing import Any
from uuid import uuid4

import environ

PATIENCE = 3  # Seconds before a press is told that the database is away.
_NEVER = 10**10  # Seconds.


def database(url: str, data_folder: Path) -> dict[str, Any]:
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data_folder / "tabletwin.sqlite3",
            "OPTIONS": {
                # IMMEDIATE takes the write lock before a press reads, so presses queue and none
                # is lost. FULL has a confirmed press on the disk, for under half a millisecond.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "cached_statements": 512,  # An evening's presses make more than the usual 128.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    config: dict[str, Any] = environ.Env.db_url_config(url)
    options = {
        "pool": {"min_size": 1, "max_size": 16, "timeout": PATIENCE, "reconnect_timeout": PATIENCE},
        "connect_timeout": PATIENCE,
        "application_name": f"tabletwin {uuid4().hex[:8]}",
    }
    return config | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options | config.get("OPTIONS", {})}


def channel_layer(redis_url: str) -> dict[str, Any]:
    if not redis_url:
        # Without a word, it drops messages past its capacity, and the hub's subscription once
        # that or a message expires. It goes by the wall clock, which jumps when the host sleeps.
        config = {"capacity": 100_000, "expiry": _NEVER, "group_expiry": _NEVER}
        return {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": config}
    # The core Redis layer drops idle sockets and runs out of connections in a burst.
    host = {"address": redis_url, "socket_connect_timeout": 1, "socket_timeout": PATIENCE}
    return {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [host]}}


def cache(redis_url: str) -> dict[str, Any]:
    if not redis_url:
        return {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
    return {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": redis_url,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }
