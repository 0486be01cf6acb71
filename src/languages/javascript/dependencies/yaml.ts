// A lockfile has tens of thousands of lines, which this library reads many times faster than `yaml`.
export { FAILSAFE_SCHEMA, loadAll } from 'js-yaml'
