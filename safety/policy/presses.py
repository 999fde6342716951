from chronicles.live.presses import press
from safety.policy import actions
from safety.policy.forms import PolicyForm


@press("safety.configure", PolicyForm, dialog="safety/policy.html")
def configure(form: PolicyForm) -> None:
    actions.configure(form.table, **form.cleaned_data)
