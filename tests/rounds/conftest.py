from tests.clubs.conftest import ann, club, event, olga, set_clock

__all__ = ["ann", "club", "event", "olga", "set_clock"]
