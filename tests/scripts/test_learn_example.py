from scripts import learn_example


def test_it_trains_and_scores_both_policies(monkeypatch, capsys):
    small = {
        "CROWD": 3,
        "BEST": 2,
        "TRAINING_TICKS": 20,
        "TEST_TICKS": 20,
        "TEST_SEEDS": range(9, 11),
    }
    for name, value in small.items():
        monkeypatch.setattr(learn_example, name, value)
    monkeypatch.setattr("sys.argv", ["learn_example.py", "--generations", "2"])
    learn_example.main()
    labels = [line.split(":")[0].strip() for line in capsys.readouterr().out.splitlines()]
    assert labels[:2] + labels[3:] == ["generation 1", "generation 2", "learned", "random"]
