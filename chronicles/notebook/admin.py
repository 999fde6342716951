"""What somebody keeps to themselves has no page here."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from chronicles.live.admin import LiveAdmin
from chronicles.notebook.models import Audience, Page, PagePicture, Showing


def _shared_pages() -> QuerySet[Page]:
    for_the_storyteller = {"audience": Audience.STORYTELLER, "by_storyteller": False}
    return Page.objects.exclude(audience=Audience.AUTHOR).exclude(**for_the_storyteller)


@admin.register(Page)
class PageAdmin(LiveAdmin[Page]):
    can_add = False
    fields = ["table", "author", "audience", "title", "text"]
    fixed_fields = ("table", "author", "audience")
    list_display = ["title", "table", "author", "audience"]
    list_filter = ["audience"]
    search_fields = ["title", "table__chronicle__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Page]:
        return _shared_pages()


@admin.register(PagePicture)
class PagePictureAdmin(LiveAdmin[PagePicture]):
    can_add = False
    fixed_fields = ("table", "page")
    list_display = ["page", "table"]
    list_filter = ["table__chronicle__kind"]
    search_fields = ["page__title", "table__chronicle__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[PagePicture]:
        return PagePicture.objects.filter(page__in=_shared_pages()).defer("data")


@admin.register(Showing)
class ShowingAdmin(LiveAdmin[Showing]):
    can_add = False
    fixed_fields = ("table", "session")
    fields = fixed_fields
    list_display = ["table", "session"]
    list_filter = ["table__chronicle__kind"]
    search_fields = ["table__chronicle__name"]
