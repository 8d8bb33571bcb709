"""Compiled scorers for linear models, naive Bayes and boosting. Each kernel is compiled when it is first used."""
