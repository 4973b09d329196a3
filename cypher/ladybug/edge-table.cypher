CREATE REL TABLE IF NOT EXISTS `{{table}}` (FROM Node TO Node{{columns}})
