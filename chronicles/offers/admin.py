from django.contrib import admin

from chronicles.live.admin import LiveAdmin
from chronicles.offers.models import Offer


@admin.register(Offer)
class OfferAdmin(LiveAdmin[Offer]):
    can_add = False
    fixed_fields = ("table", "contest", "character", "kind", "state")
    list_display = ["__str__", "table", "state"]
    list_filter = ["kind", "state"]
    search_fields = ["character__name", "table__chronicle__name"]
