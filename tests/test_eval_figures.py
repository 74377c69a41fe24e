from xml.etree import ElementTree

from eval.harness import Figure, Timings, report
from eval.peers.chart import LONGEST_BAR, draw
from eval.peers.workload import Result
from eval.speed import ratios

OURS = Result(save_median=2, save_p95=3, recall_median=4, recall_p95=5, import_rate=400, evidence_recall=0.8)
QUICK_TO_SAVE = Result(save_median=6, save_p95=9, recall_median=40, recall_p95=50, import_rate=100, evidence_recall=0.4)
QUICK_TO_ASK = Result(save_median=20, save_p95=30, recall_median=8, recall_p95=20, import_rate=50, evidence_recall=0.5)


def test_p95_is_the_sample_that_95_in_100_do_not_exceed():
    assert Timings(range(100, 0, -1)).p95 == 95
    assert Timings([7]).p95 == 7


def test_a_missed_target_is_reported(capsys):
    assert report("Fine", [Figure("at the bound", 3, at_least=3), Figure("no target", 0)])
    assert "MISSED" not in capsys.readouterr().out
    assert not report("Slow", [Figure("over", 5.01, at_most=5)])
    assert "MISSED" in capsys.readouterr().out


def test_each_ratio_is_against_the_peer_that_is_best_at_it():
    assert [figure.value for figure in ratios(OURS, QUICK_TO_SAVE, QUICK_TO_ASK)] == [2, 4, 3, 4, 1.6]


def test_bars_are_in_proportion_from_zero():
    chart = ElementTree.fromstring(draw({"Amber": OURS, "other": QUICK_TO_ASK}))
    recall_panel = chart.find("{*}g")
    assert [int(bar.get("width")) for bar in recall_panel.findall("{*}rect")] == [LONGEST_BAR / 2, LONGEST_BAR]
