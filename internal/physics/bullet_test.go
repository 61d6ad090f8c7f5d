package physics

import "testing"

func TestFirepower(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ power, speed, damage, bonus, heat float64 }{
		{0.1, 19.7, 0.4, 0.3, 1.02},
		{1, 17, 4, 3, 1.2},
		{1.5, 15.5, 7, 4.5, 1.3},
		{3, 11, 16, 9, 1.6},
	} {
		near(t, "speed", BulletSpeed(c.power), c.speed)
		near(t, "damage", BulletDamage(c.power), c.damage)
		near(t, "power", PowerFor(c.damage), c.power)
		near(t, "bonus", HitBonus(c.power), c.bonus)
		near(t, "heat", GunHeat(c.power), c.heat)
	}
}

// Rounding residue costs some powers a turn, exactly as on the server.
func TestTurnsFromShotToShot(t *testing.T) {
	t.Parallel()
	for power, want := range map[float64]int{0.1: 12, 0.5: 13, 1: 14, 1.5: 15, 1.9: 15, 2: 15, 2.5: 16, 3: 17} {
		turns := 1
		for heat := GunHeat(power); heat != 0; heat = Cool(heat, 0.1) {
			turns++
		}
		if turns != want {
			t.Errorf("power %v: %d turns, want %d", power, turns, want)
		}
	}
}

func TestABulletHitsOneStepAheadOfWhereItIsShown(t *testing.T) {
	t.Parallel()
	flight := Fire(Point{100, 50}, 90, 1)
	near(t, "position", flight.At(2), Point{100, 84})
	near(t, "stretch", flight.Stretch(2), Segment{Point{100, 84}, Point{100, 101}})
}
