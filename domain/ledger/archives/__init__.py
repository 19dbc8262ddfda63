"""Archives: a campaign as JSON Lines, which holds one viewer's secrets or all of them."""
