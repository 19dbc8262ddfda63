"""Who is asking: tokens, the keys behind them, and the steps that hand one out."""
