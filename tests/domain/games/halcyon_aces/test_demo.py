import pytest

from api.demo.campaigns import play_demo


@pytest.mark.parametrize("seed", [1, 2])
def test_the_demo_plays_on_any_shuffle_and_leaves_a_card_to_play(new_host, seed):
    host = new_host(seed=seed)
    stage = play_demo(host.client, host.token, "halcyon-aces")
    assert stage.get("GM")["session"] == 3
    assert "halcyon-aces.play" in [action["command"] for action in stage.actions("Ana")]
