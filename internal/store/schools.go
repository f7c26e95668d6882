package store

// FirstSchool is the id of the school that every database starts with.
const FirstSchool = "default"
