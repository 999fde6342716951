"""What was already done, so that a press or a form that is sent again counts once."""
