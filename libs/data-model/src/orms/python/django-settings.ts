import { posix } from 'node:path';
import type { SourceTree } from '@seismo/facts/source-tree';
import { folderOf } from '../../services';
import { cached, LIBRARY, nearest } from '../shared/project';
import { textOf } from '../shared/term';
import type { Evaluator } from './evaluator';
import { metaOption } from './field-models';
import type { PythonClass, Value } from './values';

/** Base classes of Django and of widely used packages, by the columns that they bring. */
export const DJANGO_LIBRARY = `
from django.db.models import *
class Abstract(Model):
  class Meta: abstract = True
class AbstractBaseUser(Abstract):
  password = CharField(max_length=128); last_login = DateTimeField(null=True)
class PermissionsMixin(Abstract):
  is_superuser = BooleanField(default=False)
  groups = ManyToManyField('auth.Group'); user_permissions = ManyToManyField('auth.Permission')
class AbstractUser(AbstractBaseUser, PermissionsMixin):
  username = CharField(max_length=150, unique=True)
  first_name = CharField(max_length=150); last_name = CharField(max_length=150); email = EmailField()
  is_staff = BooleanField(default=False); is_active = BooleanField(default=True); date_joined = DateTimeField()
class TimeStampedModel(Abstract):
  created = DateTimeField(); modified = DateTimeField()
class MPTTModel(Abstract):
  lft = IntegerField(); rght = IntegerField(); tree_id = IntegerField(db_index=True); level = IntegerField()
class MP_Node(Abstract):
  path = CharField(max_length=255, unique=True); depth = IntegerField(); numchild = IntegerField(default=0)
class PolymorphicModel(Abstract):
  polymorphic_ctype = ForeignKey('contenttypes.ContentType', null=True)
`;

const pathsOf = cached((tree: SourceTree) => ({
  apps: new Set(tree.paths.filter((path) => path.endsWith('/apps.py')).map(folderOf)),
  settings: tree.paths.filter(
    (path) => /(settings|config|conf)[^.]*\.py$/.test(path) && !/(^|\/)tests?[/_]/.test(path),
  ),
}));

export class DjangoSettings {
  private readonly declaring = new Map<string, { path: string }[]>();

  constructor(private readonly code: Evaluator) {}

  /** A setting's value, from the nearest settings module that has it. */
  get(name: string, model: PythonClass): Value | undefined {
    const { tree } = this.code.project;
    if (!this.declaring.has(name)) {
      const assignment = new RegExp(`^${name}\\b`, 'm');
      const paths = pathsOf(tree)!.settings.filter((path) => assignment.test(tree.read(path) ?? ''));
      this.declaring.set(
        name,
        paths.map((path) => ({ path })),
      );
    }
    const file = nearest(this.declaring.get(name)!, model.path);
    return file && this.code.declared(file.path, name);
  }

  appLabel(model: PythonClass): string {
    const written =
      metaOption(this.code, this.code.lineage(model), 'app_label') ?? this.appOption(model, 'label');
    return textOf(written) ?? posix.basename(this.appFolder(model));
  }

  keyType(model: PythonClass): string {
    const field = textOf(
      this.appOption(model, 'default_auto_field') ?? this.get('DEFAULT_AUTO_FIELD', model),
    );
    return field?.endsWith('BigAutoField') ? 'bigint' : 'integer';
  }

  private appOption(model: PythonClass, option: string): Value | undefined {
    const folder = this.appFolder(model);
    if (model.path === LIBRARY || !pathsOf(this.code.project.tree)!.apps.has(folder)) return undefined;
    const configs = this.code.classesIn(`${folder}/apps.py`).flatMap((each) => this.code.lineage(each));
    return this.code.read(this.code.find(configs, option));
  }

  /** The folder that holds the `models` module or package, else the nearest with an `apps.py`. */
  private appFolder({ path }: PythonClass): string {
    const { apps } = pathsOf(this.code.project.tree)!;
    const holder = /^(.*)\/models(\.py$|\/)/.exec(path)?.[1];
    let folder = folderOf(path);
    while (folder && folder !== holder && !apps.has(folder)) folder = folderOf(folder);
    return folder || folderOf(path);
  }
}
