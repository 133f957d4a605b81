blocks:
  - netmask: 255.255.255.0
    gateway: 10.40.8.1
    ips:
      - ip: 10.40.8.32/30
      - {ip: 10.40.8.40, hostname: shop-spare}
