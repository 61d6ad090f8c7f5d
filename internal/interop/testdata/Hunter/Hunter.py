"""A bot on the official Python client. It says what it hears, so that a test can tell."""

from robocode_tank_royale.bot_api import Bot


class Hunter(Bot):
    def run(self):
        while self.running:
            self.set_turn_gun_left(20)
            self.set_turn_left(10)
            self.set_forward(20)
            self.go()

    def on_scanned_bot(self, event):
        self.set_fire(3)

    def on_bot_death(self, event):
        print(f"bot {event.victim_id} died")


Hunter().start()
