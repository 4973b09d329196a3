CREATE NODE TABLE IF NOT EXISTS {{table}} ({{columns}}, PRIMARY KEY ({{key}}))
