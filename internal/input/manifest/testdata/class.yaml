apiVersion: cloud.google.com/v1
kind: ComputeClass
metadata:
  name: serving
spec:
  priorities:
    - machineType: g2-standard-24
      reservations:
        affinity: Specific
        specific:
          - name: l4
    - machineFamily: g2
      spot: true
