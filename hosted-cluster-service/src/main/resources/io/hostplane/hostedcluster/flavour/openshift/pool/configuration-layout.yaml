# How Go prints a cluster's spec.configuration: the fields of OpenShift's types, in their order. GoLayout has the
# notation. Fields that our API lacks are left out, as Go prints none of them.
Configuration:
  apiServer?: "*ApiServer"
  authentication?: "*Authentication"
  featureGate?: "*FeatureGate"
  image?: "*Image"
  ingress?: "*Ingress"
  network?: "*Network"
  oauth?: "*OAuth"
  operatorhub?: "*OperatorHub"
  scheduler?: "*Scheduler"
  proxy?: "*Proxy"
Name: {name: text}

ApiServer:
  servingCerts: ServingCerts
  clientCA: Name
  additionalCORSAllowedOrigins?: "[]text"
  encryption: Encryption
  tlsSecurityProfile?: "*TlsProfile"
  audit: Audit
ServingCerts:
  namedCertificates?: "[]NamedCertificate"
NamedCertificate:
  names?: "[]text"
  servingCertificate: Name
Encryption:
  type?: text
TlsProfile:
  type: text
  old?: "*Preset"
  intermediate?: "*Preset"
  modern?: "*Preset"
  custom?: "*CustomTls"
Preset: {}
CustomTls: {ciphers: "[]text", minTLSVersion: text}
Audit:
  profile?: text
  customRules?: "[]AuditRule"
AuditRule: {group: text, profile: text}

Authentication:
  type: text
  oauthMetadata: Name
  webhookTokenAuthenticators?: "[]Webhook"
  webhookTokenAuthenticator?: "*Webhook"
  serviceAccountIssuer: text
  oidcProviders?: "[]OidcProvider"
Webhook: {kubeConfig: Name}
OidcProvider:
  name: text
  issuer: Issuer
  oidcClients: "[]OidcClient"
  claimMappings: ClaimMappings
  claimValidationRules?: "[]ClaimRule"
  userValidationRules?: "[]Check"
Issuer:
  issuerURL: text
  audiences: "[]text"
  issuerCertificateAuthority: Name
  discoveryURL?: text
OidcClient: {componentName: text, componentNamespace: text, clientID: text, clientSecret: Name, extraScopes: "[]text"}
ClaimMappings:
  username: Username
  groups: Groups
  uid?: "*Uid"
  extra?: "[]Extra"
Username:
  claim?: text
  expression?: text
  prefixPolicy: text
  prefix: "*Prefix"
Prefix: {prefixString: text}
Groups:
  claim: text
  expression?: text
  prefix: text
Uid:
  claim?: text
  expression?: text
Extra: {key: text, valueExpression: text}
ClaimRule:
  type: text
  requiredClaim?: "*RequiredClaim"
  cel?: Check
RequiredClaim: {claim: text, requiredValue: text}
Check:
  expression?: text
  message?: text

FeatureGate:
  featureSet?: text
  customNoUpgrade?: "*Gates"
Gates:
  enabled?: "[]text"
  disabled?: "[]text"

Image:
  allowedRegistriesForImport?: "[]ImportSource"
  externalRegistryHostnames?: "[]text"
  additionalTrustedCA: Name
  registrySources: RegistrySources
ImportSource:
  domainName: text
  insecure?: flag
RegistrySources:
  insecureRegistries?: "[]text"
  blockedRegistries?: "[]text"
  allowedRegistries?: "[]text"
  containerRuntimeSearchRegistries?: "[]text"

Ingress:
  domain: text
  appsDomain?: text
  componentRoutes?: "[]ComponentRoute"
  requiredHSTSPolicies?: "[]HstsPolicy"
  loadBalancer: LoadBalancer
ComponentRoute: {namespace: text, name: text, hostname: text, servingCertKeyPairSecret: Name}
HstsPolicy:
  namespaceSelector?: "*Selector"
  domainPatterns: "[]text"
  maxAge: MaxAge
  preloadPolicy?: text
  includeSubDomainsPolicy?: text
Selector:
  matchLabels?: map
  matchExpressions?: "[]Requirement"
Requirement:
  key: text
  operator: text
  values?: "[]text"
MaxAge:
  largestMaxAge?: "*number"
  smallestMaxAge?: "*number"
LoadBalancer: {platform: Balancer}
Balancer:
  type: text
  aws?: "*AwsBalancer"
AwsBalancer: {type: text}

Network:
  clusterNetwork: "[]PodRange"
  serviceNetwork: "[]text"
  networkType: text
  externalIP?: "*ExternalIp"
  serviceNodePortRange?: text
  networkDiagnostics: Diagnostics
PodRange:
  cidr: text
  hostPrefix?: number
ExternalIp:
  policy?: "*ExternalIpPolicy"
  autoAssignCIDRs?: "[]text"
ExternalIpPolicy:
  allowedCIDRs?: "[]text"
  rejectedCIDRs?: "[]text"
Diagnostics: {mode: text, sourcePlacement: Placement, targetPlacement: Placement}
Placement: {nodeSelector: map, tolerations: "[]Toleration"}
Toleration:
  key?: text
  operator?: text
  value?: text
  effect?: text
  tolerationSeconds?: "*number"

OAuth:
  identityProviders?: "[]IdentityProvider"
  tokenConfig: Tokens
  templates: Templates
Tokens:
  accessTokenMaxAgeSeconds?: number
  accessTokenInactivityTimeoutSeconds?: number
  accessTokenInactivityTimeout?: "*duration"
Templates: {login: Name, providerSelection: Name, error: Name}
IdentityProvider:
  name: text
  mappingMethod?: text
  type: text
  basicAuth?: "*BasicAuth"
  github?: "*GitHub"
  gitlab?: "*GitLab"
  google?: "*Google"
  htpasswd?: "*Htpasswd"
  keystone?: "*Keystone"
  ldap?: "*Ldap"
  openID?: "*OpenId"
  requestHeader?: "*RequestHeader"
BasicAuth: {url: text, ca: Name, tlsClientCert: Name, tlsClientKey: Name}
GitHub:
  clientID: text
  clientSecret: Name
  organizations?: "[]text"
  teams?: "[]text"
  hostname: text
  ca: Name
GitLab: {clientID: text, clientSecret: Name, url: text, ca: Name}
Google: {clientID: text, clientSecret: Name, hostedDomain: text}
Htpasswd: {fileData: Name}
Keystone: {url: text, ca: Name, tlsClientCert: Name, tlsClientKey: Name, domainName: text}
Ldap: {url: text, bindDN: text, bindPassword: Name, insecure: flag, ca: Name, attributes: LdapAttributes}
LdapAttributes:
  id: "[]text"
  preferredUsername?: "[]text"
  name?: "[]text"
  email?: "[]text"
OpenId:
  clientID: text
  clientSecret: Name
  ca: Name
  extraScopes?: "[]text"
  extraAuthorizeParameters?: map
  issuer: text
  claims: OpenIdClaims
OpenIdClaims:
  preferredUsername?: "[]text"
  name?: "[]text"
  email?: "[]text"
  groups?: "[]text"
RequestHeader:
  loginURL: text
  challengeURL: text
  ca: Name
  clientCommonNames?: "[]text"
  headers: "[]text"
  preferredUsernameHeaders: "[]text"
  nameHeaders: "[]text"
  emailHeaders: "[]text"

OperatorHub:
  disableAllDefaultSources?: flag
  sources?: "[]HubSource"
HubSource: {name: text, disabled: flag}

Scheduler:
  policy: Name
  profile?: text
  profileCustomizations: Customizations
  defaultNodeSelector?: text
  mastersSchedulable: flag
Customizations: {dynamicResourceAllocation: text}

Proxy:
  httpProxy?: text
  httpsProxy?: text
  noProxy?: text
  readinessEndpoints?: "[]text"
  trustedCA: Name
