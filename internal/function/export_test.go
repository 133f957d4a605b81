package function

// The tests are outside the package, since they drive it with the doctor, which imports it.
const AuditName, NotifyName = auditName, notifyName

var CheckDeployment = checkDeployment
