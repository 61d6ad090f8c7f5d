package profile

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
)

// spend needs the fake clock of synctest.
func spend(p *Profile, stage Stage, duration time.Duration) {
	time.Sleep(duration)
	p.Lap(stage)
}

func TestReportIsATreeOfMeansWithoutTheWaits(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		p := New(&out)
		for range 4 {
			time.Sleep(time.Second)
			p.Start()
			for stage, micros := range []time.Duration{Decode: 40, Track: 5, Radar: 10, Gun: 20, Movement: 15, Encode: 10} {
				spend(p, Stage(stage), micros*time.Microsecond)
			}
		}
		p.Report()
		_, tree, _ := strings.Cut(out.String(), "\n")
		if diff := cmp.Diff(`tick               100.00 µs  100.0%
├─ decode           40.00 µs   40.0%
├─ bot              50.00 µs   50.0%
│  ├─ tracking       5.00 µs    5.0%
│  ├─ radar         10.00 µs   10.0%
│  ├─ gun           20.00 µs   20.0%
│  └─ movement      15.00 µs   15.0%
└─ encode           10.00 µs   10.0%
`, tree); diff != "" {
			t.Error(diff)
		}
	})
}

func TestPercentilesAreWithinABucket(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		p := New(&out)
		p.Start()
		spend(p, Encode, 1000*time.Hour) // beyond the last bucket
		for micros := range time.Duration(99) {
			spend(p, Encode, (micros+1)*time.Microsecond)
		}
		p.Report()
		var p50, p99 float64
		_, err := fmt.Sscanf(out.String(), "100 ticks: p50 %f µs, p99 %f µs", &p50, &p99)
		if err != nil || p50 < 50 || p50 > 50*bucketGrowth || p99 < 99 || p99 > 99*bucketGrowth {
			t.Errorf("%v in\n%s", err, &out)
		}
	})
}

func TestEachTickIsReportedOnce(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	p := New(&out)
	for range 2 {
		p.Report()
		p.Start()
		p.Lap(Encode)
		p.Report()
	}
	if text := out.String(); strings.Count(text, " ticks:") != 2 || strings.Count(text, "1 ticks:") != 2 {
		t.Errorf("want two reports of one tick, got\n%s", text)
	}
}

func TestANilProfileIsOff(t *testing.T) {
	var p *Profile
	if allocations := testing.AllocsPerRun(100, func() { p.Start(); p.Lap(Encode); p.Report() }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
