from celery import shared_task


@shared_task
def resume_moves() -> None:
    pass
