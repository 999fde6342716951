from chronicles.live.publishing import announce
from chronicles.tables.models import Table
from safety.policy.models import POLICY, Policy


def configure(table: Table, **switches: bool) -> None:
    Policy.objects.update_or_create(table=table, defaults=switches)
    announce(table.pk, POLICY)
