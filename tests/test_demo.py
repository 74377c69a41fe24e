from amber.demo import tell


def test_the_demo_tells_its_whole_story():
    save, recall, correction, poison, feedback, proof = (lines for _, lines in tell())
    assert all(line.startswith("unverified") for line in save)
    assert "5433" in recall[1]
    assert "6432" in correction[1]
    assert poison[1:] == ["label: poison_likely", "among the hits: False; something withheld: True"]
    assert feedback[1] == "weight 1.0 -> 1.092"
    assert proof[0] == "both verifiers pass: True"
    assert proof[2].split(":")[1].strip() == proof[3].split(":")[1].strip()
