"""A brain's health, for people and for Prometheus. Asking starts nothing."""

from amber.status.advice import Problem, problems_in
from amber.status.prometheus import metrics
from amber.status.survey import Ledger, Status, survey

__all__ = ["Ledger", "Problem", "Status", "metrics", "problems_in", "survey"]
