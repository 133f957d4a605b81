apiVersion: v1
kind: UserCluster
name: shop
gkeOnPremVersion: 1.34.100-gke.93
gkeConnect:
  projectID: retail-edge
network:
  hostConfig:
    dnsServers: [10.40.0.2]
    ntpServers: [ntp.example.com]
  ipMode:
    type: static
    ipBlockFilePath: shop-ips.yaml
  serviceCIDR: 10.112.0.0/20
  podCIDR: 10.120.0.0/16
  controlPlaneIPBlock:
    netmask: 255.255.255.0
    gateway: 10.40.8.1
    ips:
      - {ip: 10.40.8.11, hostname: shop-cp-a}
      - {ip: 10.40.8.12, hostname: shop-cp-b}
      - {ip: 10.40.8.13, hostname: shop-cp-c}
loadBalancer:
  kind: MetalLB
  vips:
    controlPlaneVIP: 10.40.8.10
    ingressVIP: 10.40.8.100
  metalLB:
    addressPools:
      - name: services
        addresses: [10.40.8.100-10.40.8.119]
masterNode:
  replicas: 3
nodePools:
  - name: tills
    replicas: 4
    enableLoadBalancer: true
    taints:
      - {key: tills, value: only, effect: PreferNoSchedule}
