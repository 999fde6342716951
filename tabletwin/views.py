from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from chronicles.members.access import SignedInRequest
from tabletwin.demo import make_example


@require_POST
def example(request: SignedInRequest) -> HttpResponse:
    return redirect(make_example(request.user).chronicle)
