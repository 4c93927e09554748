"""The equations of the paper, the counting behind them, and the format of the Parquet tables."""
