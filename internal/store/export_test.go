package store

var PostgresTypes = postgresTypes
