from datetime import timedelta

from django.contrib.sessions.models import Session

from tabletwin.celery import app


def test_every_periodic_task_exists(settings):
    app.loader.import_default_modules()

    assert {each["task"] for each in settings.CELERY_BEAT_SCHEDULE.values()} <= app.tasks.keys()


def test_expired_sessions_are_cleared_and_live_ones_stay(cast, clock, settings):
    assert cast.player.client
    clock.shift(timedelta(seconds=settings.SESSION_COOKIE_AGE + 1))
    live = cast.storyteller.client.session.session_key
    app.loader.import_default_modules()

    app.tasks[settings.CELERY_BEAT_SCHEDULE["clear-sessions"]["task"]].run()

    assert [session.pk for session in Session.objects.all()] == [live]
