"""Finite mixtures of categorical and Gaussian indicators, all fitted by one EM kernel."""
