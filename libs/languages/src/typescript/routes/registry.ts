import { express } from './frameworks/express';
import { fastify } from './frameworks/fastify';
import { hono } from './frameworks/hono';
import { nest } from './frameworks/nest';
import { next } from './frameworks/next';
import type { Framework } from './framework';

export const FRAMEWORKS: readonly Framework[] = [express, fastify, hono, nest, next];
