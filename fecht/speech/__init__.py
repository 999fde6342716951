"""What a fighter or a member says with !say and !s."""
