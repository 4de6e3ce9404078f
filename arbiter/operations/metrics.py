"""Prometheus metrics for the whole site: any one web server gives the same answer."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import accumulate
from math import inf

from django.utils import timezone
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from arbiter.duels.models import Duel
from arbiter.liveness import seconds_silent
from arbiter.operations import counters, health
from arbiter.operations.sockets import open_sockets

BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60, inf)  # seconds
OVERDUE_AFTER = timedelta(seconds=10)


def observe_resolution(complete_at: datetime) -> None:
    seconds = max((timezone.now() - complete_at).total_seconds(), 0)
    counters.add(f"resolved:{next(bound for bound in BUCKETS if seconds <= bound)}")
    counters.add("resolved:microseconds", round(seconds * 1e6))


class SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        *counts, total = counters.read([f"resolved:{each}" for each in (*BUCKETS, "microseconds")])
        yield HistogramMetricFamily(
            "duelarcane_resolve_seconds",
            "Time from a step's last order to its stored result.",
            buckets=list(zip(map(floatToGoString, BUCKETS), accumulate(counts), strict=True)),
            sum_value=total / 1e6,
        )
        yield GaugeMetricFamily(
            "duelarcane_overdue_steps",
            "Steps that have had all their orders for 10 seconds and are not resolved.",
            Duel.objects.filter(complete_at__lte=timezone.now() - OVERDUE_AFTER).count(),
        )
        yield GaugeMetricFamily(
            "duelarcane_running_duels",
            "Duels under way.",
            Duel.objects.filter(status=Duel.Status.RUNNING).count(),
        )
        yield GaugeMetricFamily("duelarcane_open_sockets", "Open websockets.", open_sockets())
        silence = GaugeMetricFamily(
            "duelarcane_worker_silence_seconds",
            "Time since a worker of each queue last showed that it was alive.",
            labels=["queue"],
        )
        for queue in health.MAX_SILENCE:
            silence.add_metric([queue], seconds_silent(queue=queue))
        yield silence


def exposition() -> bytes:
    registry = CollectorRegistry()
    registry.register(SiteCollector())
    return generate_latest(registry)
