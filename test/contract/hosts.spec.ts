import { codeHost, githubDelivery, gitlabDelivery, SECRETS } from '../support/code-host';
import { Repository } from '../support/repository';
import { inBothModes, Service, until } from '../support/service';

const source = (name: string) => ({ 'main.py': `def ${name}():\n    pass\n` });

inBothModes((mode) => {
  let host: Awaited<ReturnType<typeof codeHost>>;
  let service: Service;

  async function begin(env = {}) {
    host = await codeHost();
    service = await new Service(mode, { ...host.env, ...env, SEISMO_GIT_HOSTS: host.origin }).start();
    return ['api', 'web', 'tools'].map((name) =>
      host.add(`acme/${name}`, new Repository(name, source(name), 'trunk')),
    );
  }
  const heads = async () => {
    const { repositories } = await service.ask('list_repos');
    return Object.fromEntries(repositories.map((entry) => [entry.repoFullName, entry.lastCommitSha]));
  };
  const expectInStep = async () => {
    const real = () =>
      Object.fromEntries(host.state.repositories.map(({ name, repository }) => [name, repository.head]));
    const sorted = (record: object) => JSON.stringify(Object.entries(record).sort());
    await until(async () => sorted(await heads()) === sorted(real())).catch(() => {});
    expect(await heads()).toEqual(real());
  };
  const deliver = (sender: string, delivery: object) =>
    service.request('POST', `/v1/webhooks/${sender}`, delivery);

  afterEach(async () => {
    const visible =
      service.log + JSON.stringify([await service.ask('list_repos'), await service.operate('list_accounts')]);
    await service.stop();
    host.close();
    const leaked = Object.values(SECRETS).filter((secret) =>
      (visible + service.storedText()).includes(secret),
    );
    if (leaked.length > 0) throw new Error(`A secret was stored, logged or shown: ${leaked}`);
  });

  test('a GitHub App is followed through its events', async () => {
    const [api, web, tools] = await begin();
    const event = (name: string, payload: object) =>
      deliver('github', githubDelivery(name, { installation: { id: 42 }, ...payload }));
    const push = (ref: string, more = {}) => ({
      ref,
      after: api.repository.head,
      repository: { id: api.id },
      ...more,
    });
    expect(
      (await service.cli(['account', 'add', 'github-app', 'acme', '-w', service.workspace])).stdout,
    ).toContain('to index: 3');
    await expectInStep();

    // Late, repeated and huge deliveries all lead to the real head.
    api.repository.commit(source('second'));
    const early = push('refs/heads/trunk');
    api.repository.commit(source('third'));
    const huge = push('refs/heads/trunk', { commits: [{ message: 'é'.repeat(10 * 2 ** 20) }] });
    for (const payload of [huge, early, early]) expect((await event('push', payload)).status).toBe(202);
    await expectInStep();

    api.repository.git('reset', '--quiet', '--hard', 'HEAD~2');
    api.repository.commit(source('forced'));
    expect((await event('push', push('refs/tags/v1'))).body).toEqual({ queued: 0 });
    for (const forged of [
      githubDelivery('push', early, 'wrong'),
      { key: '', body: early, headers: { 'x-github-event': 'push' } },
    ]) {
      expect((await deliver('github', forged)).body).toMatchObject({
        statusCode: 401,
        code: 'BAD_SIGNATURE',
      });
    }
    await event('push', push('refs/heads/trunk', { forced: true }));
    await expectInStep();

    const { id } = await service.settled({ repo: 'web' });
    web.name = 'acme/site';
    host.add('acme/web', new Repository('web', source('successor')));
    await event('repository', {
      action: 'renamed',
      changes: { repository: { name: { from: 'web' } } },
      repository: { id: web.id },
    });
    await expectInStep();
    expect((await service.settled({ repo: 'site' })).id).toBe(id);

    tools.repository.git('checkout', '--quiet', '-b', 'next');
    tools.repository.commit(source('next'));
    await event('repository', {
      action: 'edited',
      changes: { default_branch: { from: 'trunk' } },
      repository: { id: tools.id },
    });
    await expectInStep();
    expect((await service.settled({ repo: 'tools' })).branch).toBe('next');

    host.state.repositories.pop();
    await event('installation_repositories', { action: 'removed' });
    await expectInStep();

    const before = await heads();
    host.state.suspended = true;
    await event('installation', { action: 'suspend' });
    await until(async () => (await service.operate('list_accounts')).accounts[0].state === 'suspended');
    api.repository.commit(source('meanwhile'));
    expect(await heads()).toEqual(before);
    host.state.suspended = false;
    await event('installation', { action: 'unsuspend' });
    await expectInStep();

    Object.assign(host.state, { installed: false, repositories: [] });
    await event('installation', { action: 'deleted' });
    await expectInStep();
  });

  test('a GitLab group is followed through its push hooks', async () => {
    const [api] = await begin();
    host.add('acme/sub/group', new Repository('group', source('nested')));
    await service.operate('add_account', { kind: 'gitlab', account: 'acme' });
    await expectInStep();

    const late = host.add('acme/late', new Repository('late', source('late')));
    api.repository.commit(source('second'));
    const push = (id: number) => ({
      object_kind: 'push',
      ref: 'refs/heads/trunk',
      project_id: id,
      project: { id },
    });
    expect((await deliver('gitlab', gitlabDelivery('Push Hook', push(api.id), 'wrong'))).status).toBe(401);
    const huge = { ...push(api.id), commits: [{ message: 'x'.repeat(20 * 2 ** 20) }] };
    for (const payload of [huge, push(late.id), push(api.id)])
      await deliver('gitlab', gitlabDelivery('Push Hook', payload));
    await expectInStep();
  });

  test("with a personal token and no webhooks, the timer finds every change, and an empty repository's first push", async () => {
    const [api] = await begin({ SEISMO_POLL_SECONDS: mode === 'cluster' ? '3' : '0.5' });
    const empty = host.add('acme/empty', new Repository('empty'));
    expect(await service.operate('add_account', { kind: 'github', account: 'nobody' })).toMatchObject({
      code: 'HOST_FAILED',
    });
    const { account } = await service.operate('add_account', { kind: 'github', account: 'acme' });
    await until(async () => (await heads())['acme/tools']);
    api.repository.commit(source('second'));
    empty.repository.commit(source('first'));
    await expectInStep();

    await service.operate('remove_account', { id: account.id });
    host.state.repositories = [];
    await expectInStep();
  });

  test("the operator's credentials for a host open a URL to the operator alone", async () => {
    await begin();
    await service.stop();
    service.env.SEISMO_GIT_CREDENTIALS = host.origin.replace('//', `//oauth2:${SECRETS.gitlab}@`);
    await service.start();
    const location = `${host.origin}/acme/api.git`;
    expect(await service.ask('add_repository', { location })).toMatchObject({
      code: 'REPOSITORY_UNREACHABLE',
    });
    await service.operate('add_repository', { location });
    expect((await service.settled({ repo: 'api' })).indexStatus).toBe('ready');
  });
});
