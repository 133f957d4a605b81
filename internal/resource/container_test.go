package resource

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestLocalSSDFields(t *testing.T) {
	for config, want := range map[string][2]int64{
		`{"localSsdCount": 2}`: {2, 0},
		`{"ephemeralStorageLocalSsdConfig": {"localSsdCount": 2, "dataCacheCount": 1}}`:                                                          {0, 3},
		`{"ephemeralStorageConfig": {"localSsdCount": 4}}`:                                                                                       {0, 4},
		`{"ephemeralStorageConfig": {"localSsdCount": 4}, "ephemeralStorageLocalSsdConfig": {"localSsdCount": 4}}`:                               {0, 4},
		`{"localNvmeSsdBlockConfig": {"localSsdCount": 1}, "linuxNodeConfig": {"swapConfig": {"dedicatedLocalSsdProfile": {"diskCount": "2"}}}}`: {0, 3},
	} {
		var pool NodePool
		if err := Unmarshal([]byte(config), &pool.Config); err != nil {
			t.Fatal(err)
		}
		if got := pool.Pool(audit.Name{}, nil); [2]int64{got.SCSIDisks, got.NVMeDisks} != want {
			t.Errorf("%s: %d SCSI and %d NVMe, want %v", config, got.SCSIDisks, got.NVMeDisks, want)
		}
	}
}
