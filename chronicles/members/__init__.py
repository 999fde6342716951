"""Users, chronicles, roles, coteries, invitations and seat links."""
