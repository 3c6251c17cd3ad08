right a
// a < b && "&lt;" isn't </code>
