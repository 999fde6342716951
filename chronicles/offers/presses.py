from chronicles.live.presses import press
from chronicles.live.viewers import Who
from chronicles.offers import actions, forms


@press("offer.apply", forms.ApplyForm, who=Who.EVERYONE)
def apply(form: forms.ApplyForm) -> str:
    return actions.apply(form.member, **form.cleaned_data)


@press("offer.adjust", forms.AdjustForm, who=Who.EVERYONE, dialog="chronicles/offers/adjust.html")
def adjust(form: forms.AdjustForm) -> str:
    return actions.apply(form.member, **form.cleaned_data)


@press("offer.wave-away", forms.OfferForm, who=Who.EVERYONE)
def wave_away(form: forms.OfferForm) -> None:
    actions.wave_away(form.member, **form.cleaned_data)


@press("offer.apply-all", forms.TogetherForm, who=Who.EVERYONE)
def apply_all(form: forms.TogetherForm) -> None:
    for offer in form.offers():
        actions.apply(form.member, offer)


@press("offer.wave-all-away", forms.TogetherForm, who=Who.EVERYONE)
def wave_all_away(form: forms.TogetherForm) -> None:
    for offer in form.offers():
        actions.wave_away(form.member, offer)
