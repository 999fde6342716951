from typing import Self
from uuid import UUID

from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower

from chronicles.feed.markdown import page_html
from chronicles.feed.searching import SearchField
from chronicles.live.viewers import Viewer
from chronicles.members.models import Coterie, Member
from chronicles.pictures.models import Picture, address_of
from chronicles.sheets.models import Character
from chronicles.tables.models import Session, Table, TableRow

PAGES = "pages"
OPEN_PAGES = "open-pages"
SHOWING = "showing"
MARKS = "marks"

MOST_PAGES = 1000
TITLE_LENGTH = 80
TEXT_LENGTH = 20_000


class Audience(models.TextChoices):
    """Storytellers and its author see a page too, unless it is for its author alone."""

    AUTHOR = "author", "Only me"
    STORYTELLER = "storyteller", "The storyteller"
    PLAYERS = "players", "Chosen players"
    COTERIE = "coterie", "A coterie"
    EVERYONE = "everyone", "Everyone"


class PageQuerySet(models.QuerySet["Page"]):
    def seen_at(self, table_id: UUID, viewer: Viewer) -> Self:
        seen = Q(author=viewer.member_id) | Q(audience=Audience.EVERYONE)
        if viewer.is_storyteller:
            seen |= ~Q(audience=Audience.AUTHOR)
        else:
            chosen = Page.players.through.objects.filter(member=viewer.member_id)
            seen |= Q(audience=Audience.PLAYERS, pk__in=chosen.values("page"))
            seen |= Q(audience=Audience.COTERIE, coterie__in=viewer.coteries)
        return self.filter(seen, table=table_id)


class Page(TableRow):
    table = models.ForeignKey(Table, models.CASCADE, related_name="pages")
    author = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    # Whoever sees a player's page may write on it. A storyteller's is theirs to read only.
    by_storyteller = models.BooleanField(default=False)
    title = models.CharField(max_length=TITLE_LENGTH)
    text = models.TextField(blank=True)
    searched = SearchField(default="", editable=False)
    audience = models.CharField(max_length=20, choices=Audience, default=Audience.STORYTELLER)
    players = models.ManyToManyField(Member, blank=True, related_name="+")
    coterie = models.ForeignKey(Coterie, models.SET_NULL, null=True, blank=True, related_name="+")
    cast = models.ManyToManyField(Character, blank=True, related_name="+")
    handout = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    sums_up = models.ForeignKey(Session, models.SET_NULL, null=True, blank=True, related_name="+")

    objects = PageQuerySet.as_manager()

    class Meta:
        ordering = [Lower("title"), "pk"]

    def __str__(self) -> str:
        return self.title

    @classmethod
    def exportable_by(cls, storyteller: Member) -> PageQuerySet:
        return cls.objects.seen_at(storyteller.chronicle_id, storyteller.as_viewer())

    @property
    def searched_text(self) -> str:
        return f"{self.title} {self.text}"

    @property
    def html(self) -> str:
        return page_html(self.text)

    def is_written_by(self, viewer: Viewer) -> bool:
        """Of a page that they see."""
        return viewer.is_storyteller or not self.by_storyteller

    def is_managed_by(self, viewer: Viewer) -> bool:
        """Whether they may delete it, and say who sees it."""
        return viewer.is_storyteller or (
            self.author_id == viewer.member_id and not self.by_storyteller
        )


class PagePicture(Picture):
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    page = models.OneToOneField(Page, models.CASCADE, related_name="picture")

    def __str__(self) -> str:
        return f"The picture of {self.page}"

    @classmethod
    def exportable_by(cls, storyteller: Member) -> "models.QuerySet[PagePicture]":
        return cls.objects.filter(page__in=Page.exportable_by(storyteller))

    @property
    def address(self) -> str:
        return address_of(self.table_id, self.pk)

    def is_seen_by(self, viewer: Viewer) -> bool:
        return Page.objects.seen_at(self.table_id, viewer).filter(pk=self.page_id).exists()


class OpenPage(TableRow):
    """The one page that a member has before them. Nobody else is told which."""

    is_secret = True

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    page = models.ForeignKey(Page, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"The open page of {self.member}"


class Showing(TableRow):
    """What is up in the middle of the table: a handout, or what happened in a session.

    Each is a new row, so that it comes up for somebody who had hidden the last.
    """

    table = models.OneToOneField(Table, models.CASCADE, related_name="+")
    page = models.ForeignKey(Page, models.CASCADE, null=True, blank=True, related_name="+")
    session = models.ForeignKey(Session, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"What is shown at {self.table}"
