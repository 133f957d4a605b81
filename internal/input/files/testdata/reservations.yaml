---
creationTimestamp: '2026-03-02T01:10:00.000-08:00'
kind: compute#reservation
name: steady
selfLink: https://www.googleapis.com/compute/v1/projects/shop/zones/europe-west4-a/reservations/steady
specificReservation:
  count: '4'
  inUseCount: '2'
  instanceProperties:
    machineType: n2-standard-8
specificReservationRequired: true
status: READY
---
deleteAtTime: 2031-01-01T00:00:00Z
kind: compute#reservation
name: spare
selfLink: https://www.googleapis.com/compute/v1/projects/shop/zones/europe-west4-b/reservations/spare
specificReservation:
  count: 2
  instanceProperties:
    machineType: n2-standard-8
specificReservationRequired: false
status: READY
